- {id: coin, components: {Item: {price: 1}}}
- {id: bone, components: {Item: {}}}
- {id: strap, components: {Item: {price: 5}}}
- {id: frost, abstract: true, components: {Slow: {factor: 0.5}}}
- {id: spark, components: {Unsaved: {}}}
- {id: barrel, formerly: [camp/barrel], components: {Item: {price: 7}}}
- id: beast
  abstract: true
  components:
    EntityIdentifier:
    Health: {}
    Speed: {pace: {$const: base_pace}, turn: 1}
    Loot:
      drops: [{item: bone}, {item: coin, chance: 0.25}]
      words: {$const: usual_words}
      effect: {Heal: {amount: 2, turns: 3}}
  modes:
    cub: {group: age, components: {Speed: {pace: 1}}}
    elder: {group: age, components: {Speed: {pace: 2, turn: 0.5}}}
- id: wolf
  extends: beast
  components:
    Wander: {}
    Tameable: {becomes: tame}
    Bite: {inflicts: frost}
  children:
    collar: {extends: strap, components: {Item: {price: 6}}}
    breath: {extends: spark}
  relations:
    Holds: {collar: {hand: 1}}
  modes:
    tame:
      doc: Follows its keeper.
      formerly: pet
      components: {Health: {roll: {$add: 10}}, Speed: {turn: 3}, Follow: {}, $remove: [Wander]}
- id: alpha
  extends: wolf
  components:
    Health: {roll: {$mul: {$const: boss_factor}}}
    Loot:
      drops: {$remove: [bone], $merge: [{item: coin, chance: {$mul: 2}}], $add: [{item: strap}]}
      words: {$add: [fang, crown]}
      effect: {$merge: {Heal: {amount: 9}}}
  modes:
    $remove: [cub]
    elder: {$replace: {components: {Speed: {pace: 6}}}}
- id: potion
  components:
    EntityIdentifier:
    Flask:
      smell: acid
      holds: {water: 9, acid: 1}
      by_season: {winter: 2, spring: 1}
      by_kind: {wolf: 3}
      labels: {front: Drink me}
      weight: [0.5, 1.5]
      seal: 0
      glow: {}
- {id: dregs, extends: potion, components: {Flask: {holds: {$remove: [acid]}, weight: 2, seal: null}}}
- id: camp
  components: {EntityIdentifier: {}, Plot: {}}
  children:
    tent:
      children:
        chest: {formerly: [camp/chest], components: {Item: {price: 20}}}
- {id: keeper, components: {EntityIdentifier: {}, Speed: {pace: 4}}}
- {id: icicle, extends: [coin, frost]}
