# The kinds of harm. A mod can add one without a rebuild, and `resist` maps may then name it.
- {record: Element, id: steel}
- {record: Element, id: fire}
- {record: Element, id: frost, fields: {provokes: false}}
- {record: Element, id: storm}
