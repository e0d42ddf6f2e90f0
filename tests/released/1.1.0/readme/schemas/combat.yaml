- record: Element
  fields: {provokes: {type: bool, default: true, doc: Whether its harm can rouse a Temper.}}

- component: Health
  doc: Hit points.
  fields:
    max: {type: i32, default: 10, min: 1}
    regen: {type: f32, min: 0, doc: Points healed a second.}
    resist: {type: "map<Element, f32>", min: -1, max: 1, doc: The share of harm ignored.}
    wounds: {type: f32, min: 0, doc: Points lost so far.}
    roll: {type: range<f32>, default: 1, min: 0.1, doc: What `max` may be multiplied by.}
    vigor: {type: f32, from: roll, doc: What this one drew.}

- component: Temper
  doc: Enters a mode when it is hurt enough.
  requires: [Health]
  fields:
    mode: {type: mode, required: true}
    wounded: {type: f32, default: 0.5, min: 0, max: 1, doc: The share of its health to lose first.}

- variant: Effect
  doc: What a hit does.
  cases:
    Harm:
      amount: {type: f32, default: 1, min: 0}
      element: {type: Element, required: true}
    Slow:
      factor: {type: f32, default: 0.5, min: 0, max: 1}
      seconds: {type: f32, default: 2, min: 0}

- component: Projectile
  doc: Flies to where it was aimed, and hits every monster near that spot.
  requires: [Transform]
  conflicts: [March]
  fields:
    speed: {type: f32, default: 400, min: 1}
    radius: {type: f32, default: 8, min: 0}
    effects: list<Effect>
    burst: {type: definition, has: [Fade], doc: What appears where it lands.}
    destination: {type: vec2, doc: Set by the weapon.}

- component: Weapon
  doc: Turns to the nearest monster and shoots.
  requires: [Transform]
  fields:
    projectile: {type: definition, required: true, has: [Projectile]}
    range: {type: f32, default: 150, min: 0}
    reload: {type: f32, default: 1, min: 0.02, doc: Seconds between shots.}
    muzzle: {type: entity, default: ".", doc: Where the shots start.}
    cooldown: {type: f32, doc: Seconds until the next shot.}

- component: Slowed
  doc: Added in play by a Slow effect.
  storage: sparse
  fields:
    factor: {type: f32, default: 0.5, min: 0, max: 1}
    seconds: {type: f32, min: 0}

- component: Damage
  doc: What a hand weapon does to the keep.
  fields:
    amount: {type: i32, default: 1, min: 0}

- relation: Wields
  doc: From a monster to a hand weapon.

- relation: Aims
  doc: From a weapon to the monster it follows. Made in play.

- relation: Powers
  doc: From a crystal to a weapon, which then reloads faster.
  fields:
    haste: {type: f32, default: 1.5, min: 1, max: 10}
    beam: {type: color, default: "#5eead450"}
