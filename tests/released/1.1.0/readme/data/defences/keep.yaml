- id: keep
  doc: Hold it. The crystal on its roof shoots bolts.
  components:
    EntityIdentifier:
    Transform:
    Sprite: {shape: square, size: [76, 76], color: "#64748b", layer: buildings, glow: 150}
    Health: {max: 5000, regen: 60}
    Keep: {gold: 250}
  children:
    roof:
      components:
        Transform:
        Sprite: {shape: square, size: [58, 58], color: "#1e293b", layer: buildings}
    north_west: {extends: bastion, components: {Transform: {position: [-35, -35]}}}
    north_east: {extends: bastion, components: {Transform: {position: [35, -35]}}}
    south_west: {extends: bastion, components: {Transform: {position: [-35, 35]}}}
    south_east: {extends: bastion, components: {Transform: {position: [35, 35]}}}
    crystal:
      components:
        Transform:
        Sprite: {shape: diamond, size: [34, 24], color: "#5eead4", layer: turrets, glow: 80}
        Weapon: {projectile: bolt, range: 130, reload: 0.1}

- id: bastion
  components:
    Transform:
    Sprite: {size: [24, 24], color: "#94a3b8", layer: turrets}

- id: griffin
  doc: Circles the keep with an archer on its back.
  components:
    Transform:
    Sprite: {shape: triangle, size: [22, 28], color: "#f8fafc", layer: sky, glow: 30}
    March:
      speed: 110
      loop: true
      route: [[640, 170], [850, 240], [880, 450], [640, 560], [420, 470], [420, 250]]
  children:
    archer:
      components:
        Transform: {position: [-3, 0]}
        Sprite: {color: "#f59e0b", layer: sky}
        Weapon: {projectile: arrow, reload: 0.2}
