- constants: {brisk: 4.5}

- {record: Element, id: fire, fields: {power: 2}}
- {record: Element, id: ice}

- id: monster
  abstract: true
  components:
    Health: {max: 20}  # enough for one hit
    March: {speed: 2}

- id: goblin
  extends: monster
  components:
    EntityIdentifier:
    Look: {tint: "#00ff00", at: [1, 2], side: monster, title: <b>Grub</b>, aim: dagger}
    Bag:
      drop: coin
      gold: [2, 5]
      weak_to: fire
      resist: {fire: 0.5, ice: 1}
      slots: [{name: belt, size: 2}]
      use: {Heal: {amount: 7}}
  children:
    dagger: {components: {Burning: {heat: 3}}}
  relations:
    Wields: {dagger: {grip: 1}}
  modes:
    angry: {components: {March: {speed: {$const: brisk}}}}

- id: orc
  extends: monster
  components:
    Health: {max: 40}

- id: coin
- id: gem
