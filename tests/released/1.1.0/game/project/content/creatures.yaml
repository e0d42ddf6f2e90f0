- id: creature
  abstract: true
  doc: Anything that lives.
  components:
    EntityIdentifier:
    Position: {}
    Health: {max: 20, regen: 0.5}
    Flying: ~
    Mood: {level: 1}
- {id: monster, abstract: true, extends: creature, components: {Enemy: {}, Mood: {side: monster}}}
- id: armed
  abstract: true
  extends: creature
  components:
    Health: {max: {$add: 4}}
  children:
    dagger:
      extends: knife
      doc: Never far away.
      formerly: blade
      components: {Item: {wear: 2}}
      children:
        gem: {extends: coin, relations: {Guards: {../..: {shift: 1}}}}
    shield: {components: {Item: {price: 9}}}
  relations:
    Wields: {dagger: {}, shield: {}}
    Guards: {./shield: {radius: 1, shift: 2}}
- id: goblin
  doc: Small and mean.
  extends: [monster, armed]
  abstract: false
  formerly: [gobbo]
  components:
    $remove: [Flying]
    Health: {max: {$mul: 0.75}}
    Sprite: {path: sprites/goblin.png}
    Loot: {drops: [{item: coin, chance: 0.5}, {item: knife}]}
    Route: {stops: [[0, 0], [4, 2]], grudges: [{against: dagger/gem, heat: 1}]}
    Ball: {radius: 2}
    Solid:
  relations:
    Guards: {shield: {shift: 3}}
- id: chief
  extends: goblin
  components:
    Health: {max: {$mul: 1.25, $add: 1}, regen: null}
    Loot: {drops: {$remove: [{item: knife}], $add: [{item: coin}]}}
    Mood: {$replace: {level: 5}}
  children:
    $remove: [shield]
    dagger: {components: {Item: {price: {$mul: 2}}}}
    pet: {extends: familiar}
  relations:
    $remove: [Guards]
    Wields: {$remove: [shield]}
- id: deserter
  extends: goblin
  components: {Route: {grudges: []}}
  children:
    dagger: {extends: coin}
    shield: {$replace: {components: {Box: {side: 3}}}}
  relations:
    Guards: {$replace: {dagger: {}}}
- id: familiar
  abstract: true
  components: {Every: {who: ../dagger}}
  relations: {Guards: {..: {radius: 8}}}
- id: hero
  extends: creature
  components: {Friend: {}, Mood: {side: player}, Box: {side: 1}, Route: {}}
