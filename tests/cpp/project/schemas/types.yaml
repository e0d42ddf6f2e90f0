- enum: Faction
  values: [neutral, player, monster]
- struct: Drop
  fields:
    item: definition
    chance: {type: f32, default: 1}
- record: Element
  fields:
    power: {type: f32, default: 1}

- component: Position
  fields: {x: f32, y: f32}
- component: Velocity
  fields: {x: f32, y: f32}
- component: Health
  fields:
    max: {type: i32, default: 10}
    current: {type: i32, from: max}
    side: Faction
- component: Name
  fields:
    text: string
    titles: list<string>
- component: Loot
  fields:
    drops: list<Drop>
    luck: list<bool>
- component: Bag
  fields:
    items: {type: list<entity>, owned: true}
- component: Ward
  fields:
    against: Element
    resist: map<Element, f32>
    grid: list<list<i32>>
- component: Sprite
  fields: {path: asset}
- component: Frozen
- relation: Likes
  fields:
    much: {type: i32, default: 3}
