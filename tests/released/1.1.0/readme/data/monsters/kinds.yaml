# Bases and traits. None is spawned itself, but an edit here reaches every monster built on it.

- id: monster
  doc: Marches on the keep.
  abstract: true
  components:
    Monster:
    Transform:
    Sprite: {size: [7, 7]}
    Health: {max: 20, roll: [0.8, 1.2]}
    March: {speed: 36}
    Loot: {remains: [spark]}

- id: armored
  doc: Tough and slow. Arrows glance off.
  abstract: true
  extends: monster
  components:
    Health: {max: {$mul: 3}, resist: {steel: 0.5}}
    March: {speed: {$mul: 0.8}}

- id: undead
  doc: Feels no cold, and burns well.
  abstract: true
  extends: monster
  components:
    Health: {resist: {frost: 1, fire: -0.5}}
    Sprite: {color: "#cbd5e1"}

- id: flying
  doc: Fast, and careless of roads.
  abstract: true
  extends: monster
  components:
    March: {speed: {$mul: 1.6}, stray: 60}
    Sprite: {shape: triangle, layer: sky}

- id: knife
  components:
    Transform: {position: [4, 3]}
    Sprite: {shape: diamond, size: [6, 2], color: "#94a3b8"}
    Damage:
