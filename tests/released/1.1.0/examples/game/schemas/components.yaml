- component: Position
  fields: {x: f32, y: f32}

- component: Health
  fields:
    max: {type: i32, default: 10, min: 1}

- component: Sprite
  fields:
    path: asset

- component: Slow
  fields:
    factor: {type: f32, default: 1}

- component: Route
  fields:
    stops: {type: list<i32>, owned: true}

- component: Weapon
  fields:
    muzzle: entity

- component: Enemy

- relation: Guards
  fields: {radius: f32}
