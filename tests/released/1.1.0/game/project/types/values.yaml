- enum: Faction
  doc: Whose side.
  formerly: Side
  values: [neutral, player, {name: monster, doc: Attacks on sight., formerly: [evil]}]
- struct: Drop
  doc: One thing left behind.
  formerly: [Spoil]
  fields:
    item: {type: definition, required: true, has: [Item]}
    chance: {type: f32, default: 1, min: 0, max: 1}
- struct: Node
  fields: {label: string, children: list<Node>}
- struct: Grudge
  fields: {against: entity, heat: u8}
- variant: Effect
  doc: What it does.
  formerly: Result
  cases:
    Heal: {amount: {type: i32, default: 2}}
    Stun: {$doc: Skips a turn., $formerly: [Daze]}
    Chain: {next: Effect, times: u8}
---
component: Every
doc: A field of every type.
fields:
  flag: bool
  i8: i8
  i16: i16
  i32: i32
  i64: i64
  u8: u8
  u16: u16
  u32: u32
  u64: u64
  f32: f32
  f64: f64
  text: string
  v2: {type: vec2, default: [1, 2]}
  v3: {type: vec3, min: -100, max: 100}
  v4: vec4
  tint: color
  image: asset
  kind: definition
  who: entity
  faction: Faction
  tree: {type: Node, default: {label: root}}
  effect: Effect
  flags: list<bool>
  numbers: {type: list<i32>, default: [1, 2, 2, 3], min: 0}
  words: list<string>
  tints: list<color>
  kinds: list<definition>
  effects: list<Effect>
  grid: list<list<u8>>
  resist: {type: map<f32>, max: 10}
  tables: map<list<Drop>>
  nodes: map<Node>
  extra: any
  mix-x: f32
  default: i32
