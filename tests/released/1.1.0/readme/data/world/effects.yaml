- id: spark
  components:
    Transform:
    Sprite: {shape: star, size: [8, 8], color: "#fef08a", layer: sky}
    Fade: {seconds: 0.35, growth: 2}

- id: blast
  extends: spark
  components:
    Sprite: {shape: ring, size: [20, 20], color: "#fb923c", glow: 30}
    Fade: {seconds: 0.5, growth: 4}

- id: frost_burst
  extends: blast
  components:
    Sprite: {color: "#38bdf8"}
    Fade: {seconds: {$mul: 1.4}}
