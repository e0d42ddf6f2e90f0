- id: goblin
  doc: Small and mean.
  extends: monster
  formerly: [gobbo]
  components:
    Sprite: {color: "#84cc16"}
    Health: {max: {$mul: 0.75}}
  children:
    dagger: {extends: knife, components: {Damage: {amount: 2}}}
  relations:
    Wields: {dagger: {}}

- id: goblin_runner
  doc: Dropped its dagger to get there first.
  extends: goblin
  components:
    Sprite: {shape: triangle, size: [9, 7]}
    March: {speed: {$mul: 1.5, $add: 6}}
  children:
    $remove: [dagger]
  relations:
    $remove: [Wields]

- id: orc
  doc: A goblin's big cousin, with a shield.
  extends: [goblin, armored]
  components:
    Transform: {scale: 1.6}
    Sprite: {shape: hexagon, color: "#16a34a"}
    Loot: {gold: {$add: 4}}
    Temper: {mode: enraged}
  modes:
    enraged:
      components:
        Sprite: {color: "#f97316", glow: 12}
        March: {speed: {$mul: 1.8}}
  children:
    dagger: {components: {Damage: {amount: {$mul: 3}}}}
    shield:
      components:
        Transform: {position: [2, -4]}
        Sprite: {size: [4, 4], color: "#b45309"}

- id: warlord
  doc: Two flames circle it. Its bodyguard fights on when it falls.
  extends: orc
  components:
    EntityIdentifier:
    Transform: {scale: 2.6}
    Sprite: {color: "#ef4444", layer: buildings, glow: 16}
    Health: {max: 900, regen: 10}
    Loot: {gold: 100, remains: {$remove: [spark], $add: [blast, orc, orc]}}
  children:
    halo:
      components: {Transform: {}, Spin: {speed: 200}}
      children:
        left: {extends: flame, components: {Transform: {position: [-8, 0]}}}
        right: {extends: flame, components: {Transform: {position: [8, 0]}}}
  relations:
    Wields: {halo/left: {}, halo/right: {}}

- id: flame
  components:
    Transform:
    Sprite: {size: [2.5, 2.5], color: "#fbbf24", layer: sky, glow: 6}
    Damage: {amount: 25}
