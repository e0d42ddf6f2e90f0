- id: tower
  doc: A base, a turret that turns on it, and a barrel that the shots leave from.
  abstract: true
  components:
    Transform:
    Sprite: {shape: hexagon, size: [40, 40], color: "#475569", layer: buildings}
  children:
    turret:
      components:
        Transform:
        Sprite: {size: [20, 20], layer: turrets, glow: 44}
        Weapon: {muzzle: barrel}
      children:
        barrel:
          components:
            Transform: {position: [14, 0]}
            Sprite: {shape: square, size: [18, 5], color: "#e2e8f0", layer: turrets}

- id: arrow_tower
  extends: tower
  children:
    turret:
      components:
        Sprite: {color: "#facc15"}
        Weapon: {projectile: arrow, range: 170, reload: 0.12}

- id: cannon_tower
  extends: tower
  children:
    turret:
      components:
        Sprite: {color: "#fb923c"}
        Weapon: {projectile: cannonball, range: 150, reload: 0.8}
      children:
        barrel: {components: {Sprite: {size: {y: 10}}}}

- id: frost_tower
  extends: tower
  children:
    turret:
      components:
        Sprite: {shape: star, size: [28, 28], color: "#38bdf8"}
        Weapon: {projectile: frost_shard, reload: 0.9}
