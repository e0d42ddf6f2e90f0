# Records, checked keys, ranges, optionals and fields of the instance, with every option.
- record: Reagent
  doc: What a flask holds.
  default: water
  formerly: [Chemical]
  fields:
    boils_at: {type: f32, default: 100}
    decays_to: Reagent
    mixes: map<Reagent, range<u8>>
- record: Job
  fields: {pay: i32, gear: list<definition>}
- record: Badge
- {enum: Element, values: [ice, fire, acid]}
- struct: Glow
  fields: {radius: {type: f64, default: 2}, flicker: bool}
- struct: Dose
  fields: {of: Reagent, chance: {type: f32, default: 1}, glow: optional<Glow>}

- component: Flask
  fields:
    holds: map<Reagent, f32>
    resists: map<Element, i16>
    hates:
      type: map<definition, bool>
    smells_of: Reagent
    job: Job
    doses: {type: list<Dose>, key: of}
    labels: {type: list<string>, unique: true}
    effect: {type: definition, abstract: true}
- component: Loot
  storage: sparse
  fields:
    gold: {type: range<i32>, min: 0}
    weight: range<f64>
    limit: optional<u16>
    glow: optional<Glow>
    motto: optional<string>
    gaps: list<optional<bool>>
- component: Vigour
  fields:
    roll: {type: range<i32>, default: [8, 12]}
    max: {type: i32, from: roll}
    current: {type: i32, from: max}
    cooldown: {type: f32, state: true, default: 1}
- component: Tameable
  fields: {becomes: mode, by: entity}
- {component: Wild, conflicts: [Follow]}
- {component: Follow, requires: [Vigour]}
- {relation: Rides, exclusive: true, despawn_with_target: true}
