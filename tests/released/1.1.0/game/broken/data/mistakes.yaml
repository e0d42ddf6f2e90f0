- {id: base, abstract: true}
- {id: key, componets: {}}
- {id: component, components: {Helth: {}}}
- {id: field, components: {Health: {mx: 1}}}
- id: empty
  components:
    Health:
      max:
- {doc: It has no id.}
- {id: bad/name}
- {id: orphan, extends: bsae}
- {id: abstract_one, components: {Look: {kind: base}}}
- {id: value, components: {Look: {side: lfet}}}
- {id: asset, components: {Look: {image: A.png}}}
- {id: path, components: {Look: {who: nobody}}}
- {id: type, components: {Health: {max: many}}}
- {id: range, components: {Health: {max: 0}}}
- {id: twice}
- {id: twice}
- {id: unpriced, components: {Item: {}}}
- {id: lonely, components: {Friend: {}}}
- {id: torn, components: {Enemy: {}, Friend: {}, Health: {}}}
- {id: circle, extends: circle}
- {id: heir, formerly: gone}
- {id: rival, formerly: gone}
