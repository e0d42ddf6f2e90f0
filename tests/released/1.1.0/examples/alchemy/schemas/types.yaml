- record: Reagent
  fields:
    boils_at: {type: f32, default: 100}
    decays_to: Reagent

- component: Flask
  fields:
    holds: map<Reagent, f32>

- component: Health
  fields:
    roll: range<i32>
    max: {type: i32, from: roll}
    current: {type: i32, from: max}
    shield: optional<i32>
