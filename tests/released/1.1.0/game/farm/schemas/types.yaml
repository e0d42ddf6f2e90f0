- {enum: Season, values: [spring, summer, winter]}
- record: Reagent
  doc: What a flask holds.
  formerly: Fluid
  fields:
    boils_at: {type: f32, default: 100}
    decays_to: Reagent
    price: range<u16>
- {record: Soil, default: loam, fields: {yield: {type: i32, default: 1}}}
- struct: Drop
  fields: {item: definition, chance: {type: f32, default: 1}}
- struct: Glow
  fields: {power: {type: f32, default: 2}}
- variant: Effect
  cases:
    Heal: {amount: i32, turns: u8}
    Stun: {}
- component: Health
  fields:
    roll: {type: range<i32>, default: [8, 12]}
    max: {type: i32, from: roll}
    current: {type: i32, from: max, min: 0}
    cooldown: {type: f32, state: true, default: 0.5}
- component: Flask
  fields:
    smell: Reagent
    holds: map<Reagent, f32>
    by_season: map<Season, i32>
    by_kind: map<definition, u8>
    labels: map<string, string>
    weight: range<f64>
    seal: optional<i32>
    glow: optional<Glow>
- component: Loot
  fields:
    drops: {type: list<Drop>, key: item}
    words: {type: list<string>, unique: true}
    effect: Effect
- component: Bite
  fields:
    inflicts: {type: definition, abstract: true}
    prey: entity
- {component: Tameable, fields: {becomes: mode}}
- {component: Plot, fields: {soil: Soil}}
- {component: Speed, fields: {pace: {type: f32, formerly: rate}, turn: f32}}
- {component: Item, fields: {price: u32, wear: u8}}
- {component: Slow, storage: sparse, fields: {factor: {type: f32, default: 1}}}
- {component: Wander, storage: sparse}
- {component: Follow, requires: Speed, conflicts: Wander}
- {relation: Holds, exclusive: true, fields: {hand: u8}}
- {relation: Orbits, despawn_with_target: true}
- {relation: Likes, fields: {much: f32}}
