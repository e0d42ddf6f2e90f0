- id: pine
  components:
    Transform:
    Sprite: {shape: star, size: [40, 40], color: "#14432f", layer: ground}
  children:
    crown:
      components:
        Transform: {angle: 30}
        Sprite: {shape: star, size: [24, 24], color: "#1c6242", layer: ground}

- id: grove
  components:
    Transform:
  children:
    tall: {extends: pine, components: {Transform: {scale: 1.3}}}
    west: {extends: pine, components: {Transform: {position: [-38, 14], angle: 20}}}
    east: {extends: pine, components: {Transform: {position: [34, -20], angle: 45}}}
    young: {extends: pine, components: {Transform: {position: [20, 32], scale: 0.7}}}

- id: lair
  doc: A whirling gate. The level gives each one its road and its horde.
  abstract: true
  components:
    Transform:
    Sprite: {shape: ring, size: [64, 64], color: "#c084fc", layer: buildings, glow: 100}
    Lair:
  children:
    whirl:
      components:
        Transform:
        Sprite: {shape: star, size: [46, 46], color: "#581c87", layer: buildings}
        Spin: {speed: -120}
