# yaml-language-server: $schema=../.kith/schema.schema.json
# The parts that entities are made of. After an edit here, `kith schema -o .kith` tells the editor.

- component: Health
  doc: How much harm it can take.
  fields:
    max: {type: i32, default: 10, min: 1, doc: Hit points when unhurt.}

- component: Movement
  doc: Lets it move by itself.
  fields:
    speed: {type: f32, default: 1, min: 0, doc: Metres a second.}
    gait: Gait

- component: Loot
  doc: What it leaves behind.
  fields:
    drops: list<Drop>

- component: Item
  doc: Can be picked up.

- enum: Gait
  values: [walk, fly, swim]

- struct: Drop
  fields:
    item: {type: definition, required: true, has: [Item]}
    chance: {type: f32, default: 1, min: 0, max: 1}
