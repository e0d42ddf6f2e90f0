# What can be seen. Distances are in pixels of the stage, angles in degrees, times in seconds.

- component: Stage
  doc: The level as a whole.
  fields:
    title: {type: string, required: true}
    size: {type: vec2, default: [1280, 720], min: 100, max: 4000}
    ground: {type: color, default: "#101820"}
    head_start: {type: f32, min: 0, max: 120, doc: Seconds played before the first frame.}

- component: Transform
  doc: Where something is, relative to its parent.
  fields:
    position: vec2
    angle: {type: f32, doc: Clockwise from the right.}
    scale: {type: f32, default: 1, min: 0.1, max: 20}

- enum: Shape
  values: [circle, ring, square, triangle, diamond, hexagon, star]

- enum: Layer
  doc: Later layers cover earlier ones.
  values: [ground, walkers, buildings, turrets, sky]

- component: Sprite
  doc: A coloured shape. Within a layer, children cover their parents.
  requires: [Transform]
  fields:
    shape: Shape
    size: {type: vec2, default: [8, 8], min: 0}
    color: {type: color, default: "#ffffff"}
    layer: {type: Layer, default: walkers}
    glow: {type: f32, min: 0, doc: The radius of its light.}

- component: Spin
  requires: [Transform]
  fields:
    speed: {type: f32, default: 90, doc: Degrees a second.}

- component: Fade
  doc: Grows, fades and is gone.
  requires: [Transform]
  fields:
    seconds: {type: f32, default: 0.4, min: 0.01}
    growth: {type: f32, min: 0, doc: Scale gained a second.}
    age: {type: f32, min: 0, doc: Counts up in play.}
