- {record: Reagent, id: liquid, abstract: true, fields: {boils_at: 80}}
- {record: Reagent, id: water, extends: liquid, fields: {boils_at: {$add: 20}}}
- {record: Reagent, id: acid, extends: liquid, fields: {decays_to: water}}

- id: potion
  components:
    Flask: {holds: {water: 9, acid: 1}}

- id: slime
  components:
    Health: {roll: [8, 12]}
