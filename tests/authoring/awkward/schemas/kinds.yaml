# Every kind of type and field, in an order that needs padding.
- component: Numbers
  fields:
    flag: bool
    huge: u64
    tiny: i8
    wide: f64
    half: i16
    text: string
    byte: u8
    low: i64
    word: u16
    whole: i32
    count: u32
    ratio: {type: f32, default: 0.5, min: 0, max: 1}

- component: Health
  doc: Hit points.
  formerly: [Life, Hp]
  fields:
    max: {type: i32, default: 10, min: 1, doc: When unhurt., formerly: [most]}

- component: Look
  fields:
    tint: color
    at: {type: vec2, min: -100}
    size: vec3
    area: vec4
    side: Side
    aim: entity
    extra: any

- component: Sprite
  fields: {image: asset}

- component: Bag
  fields:
    drops: list<Drop>
    names: list<string>
    grid: {type: list<list<u8>>, max: 9}
    resist: {type: map<f32>, min: 0}
    notes: map<any>
    route: {type: list<vec2>, owned: true}
    words: {type: list<string>, owned: true}
    use: Effect
    best: Area

- component: Item
- component: Flat
  provides: Place
  fields: {at: vec2}
- relation: Guards
  fields: {radius: f32}
- relation: Likes

- enum: Side
  values: [neutral, {name: player, doc: The hero., formerly: [hero]}, monster]
- struct: Area
  doc: Sorts before what it holds.
  fields: {flag: bool, zone: Zone, last: u8}
- struct: Zone
  fields: {size: f64, open: bool, within: list<Area>}
- struct: Drop
  fields:
    item: {type: definition, required: true, has: [Item]}
    chance: {type: f32, default: 1, min: 0, max: 1}
- variant: Effect
  cases:
    Heal: {$doc: Gives health back., $formerly: [Cure], amount: {type: i32, default: 5}}
    Stun: {}
    All: {of: list<Effect>}
