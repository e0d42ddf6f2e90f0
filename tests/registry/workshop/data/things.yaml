- {record: Reagent, id: liquid, abstract: true, doc: Anything that pours., fields: {boils_at: 80}}
- {record: Reagent, id: water, extends: liquid, formerly: [aqua], fields: {boils_at: {$add: 20}}}
- {record: Reagent, id: acid, extends: liquid, fields: {decays_to: water, mixes: {water: [1, 3]}}}
- {record: Job, id: water, fields: {pay: 3, gear: [flask]}}
- {record: Badge, id: gold}

- {id: venom, abstract: true, components: {Follow: {}}}
- id: flask
  components:
    Flask:
      holds: {water: 9, acid: 1}
      resists: {fire: 5, ice: -2}
      hates: {wolf: true}
      job: water
      doses: [{of: acid, chance: 0.5, glow: {flicker: true}}, {of: water}]
      labels: [a, b]
      effect: venom
    Loot: {gold: [2, 5], weight: 1.5, limit: 0, glow: {}, gaps: [true, null]}
- id: wolf
  components: {Vigour: {}, Wild: {}, Tameable: {becomes: tame}}
  modes:
    cub: {group: age, components: {Vigour: {roll: [1, 2]}, Loot: {gold: 1}}}
    elder: {group: age, formerly: [old], components: {Loot: {gold: 9, limit: 3}}}
    rich: {doc: Drops more., components: {Loot: {gold: 50}}}
    tame: {components: {Follow: {}, Tameable: {by: pup}, $remove: [Wild]}}
    feeble: {components: {$remove: [Vigour]}}
  children:
    pup:
      modes: {shy: {components: {Wild: {}}}}
