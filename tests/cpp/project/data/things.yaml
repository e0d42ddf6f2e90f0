- {record: Element, id: fire, fields: {power: 2}}
- {record: Element, id: frost}

- id: coin
  components: {Position: {}}
- id: goblin
  components:
    Position: {x: 1}
    Velocity: {x: 2, y: 3}
    Health: {max: 100, side: monster}
    Name: {text: a goblin whose name is too long to be stored inline, titles: [mean, small]}
    Loot: {drops: [{item: coin, chance: 0.5}], luck: [true, false, true]}
    Bag: {items: [purse]}
    Ward: {against: fire, resist: {frost: 0.25}, grid: [[1, 2], [3]]}
  children:
    purse: {extends: coin}
  modes:
    enraged: {components: {Name: {text: Angry}}}
- id: chief
  extends: goblin
  components:
    Health: {max: 150}
    Name: {text: Chief}
- id: chill
  abstract: true
  components: {Frozen: {}}
- id: banner
  components: {Sprite: {path: banner.png}}
