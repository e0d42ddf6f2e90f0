- component: Health
  fields:
    max: {type: i32, default: 10, min: 1, max: 500, doc: When unhurt.}
    current: {type: i32, from: max}
- component: March
  fields:
    speed: {type: f32, default: 1, min: 0.1, max: 20}
    steps: {type: u32, state: true}
- component: Look
  fields:
    tint: color
    at: vec2
    side: Side
    shy: bool
    title: string
    serial: u64
    aim: entity
- component: Bag
  fields:
    drop: definition
    gold: range<i32>
    luck: optional<f32>
    weak_to: Element
    resist: map<Element, f32>
    slots: {type: list<Slot>, key: name}
    use: Effect
- component: Dizzy
- component: Burning
  storage: sparse
  fields: {heat: f32}
- relation: Wields
  fields: {grip: u8}
- enum: Side
  values: [neutral, player, monster]
- struct: Slot
  fields: {name: string, size: i32}
- variant: Effect
  cases:
    Heal: {amount: i32}
    Stun: {}
- record: Element
  fields: {power: f32}
