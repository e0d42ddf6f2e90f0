# yaml-language-server: $schema=../.kith/definition.schema.json

- id: creature
  doc: What all creatures share.
  abstract: true
  components:
    Health: {max: 20}
    Movement: {speed: 2}

- id: goblin
  doc: Small and mean.
  extends: creature
  components:
    Loot:
      drops:
        - {item: coin, chance: 0.5}

- id: goblin_chief
  doc: Three times as tough as any goblin.
  extends: goblin
  components:
    Health: {max: {$mul: 3}}

- id: bat
  extends: creature
  components:
    Health: {max: 4}
    Movement: {speed: 6, gait: fly}

- id: coin
  components:
    Item:
