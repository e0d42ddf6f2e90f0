- {patch: dregs, extends: {$add: [wet]}}
- {patch: puddle, abstract: false}
- {patch: dragon, optional: true, components: {Wings: {}}}
- {record: Reagent, patch: water, fields: {decays_to: rain}}
- patch: wolf
  modes:
    asleep: {components: {Speed: {pace: 0}}}
