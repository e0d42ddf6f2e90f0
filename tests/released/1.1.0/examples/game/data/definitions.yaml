- id: monster
  abstract: true
  components: {Position: {}, Health: {}, Enemy: {}}

- id: goblin
  extends: monster
  components:
    Health: {max: 15}
    Sprite: {path: goblin.png}
    Route: {stops: [3, 1, 4]}

- id: bolt
  components:
    Position: {}
    Health: {max: 1}

- id: frost
  components:
    Slow: {factor: 0.5}

- id: tank
  components:
    Position: {x: 100}
    Weapon: {muzzle: turret/gun}
  children:
    turret:
      components: {Position: {x: 10}}
      children:
        gun: {components: {Position: {x: 1}}}
