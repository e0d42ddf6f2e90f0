# The level is one tree. Move, add or remove a child here, and the running game follows.
id: siege
doc: Four roads lead to Emberhold.
components:
  EntityIdentifier:
  Stage: {title: The Siege of Emberhold, head_start: 30}

children:
  keep:
    extends: keep
    components: {Transform: {position: [640, 360]}}
    relations:
      Powers:
        ../west_gate/turret: {}
        ../east_gate/turret: {}
        ../north_gate/turret: {haste: 2}
        ../south_gate/turret: {haste: 2}
  griffin: {extends: griffin, components: {Transform: {position: [420, 250]}}}

  west_gate: {extends: cannon_tower, components: {Transform: {position: [470, 365]}}}
  east_gate: {extends: cannon_tower, components: {Transform: {position: [810, 355]}}}
  north_gate: {extends: arrow_tower, components: {Transform: {position: [640, 195]}}}
  south_gate: {extends: arrow_tower, components: {Transform: {position: [640, 525]}}}
  west_watch: {extends: frost_tower, components: {Transform: {position: [430, 215]}}}
  east_watch: {extends: frost_tower, components: {Transform: {position: [850, 505]}}}

  goblin_camp:
    extends: lair
    components:
      Transform: {position: [70, 130]}
      Lair:
        rate: 26
        road: [[90, 380], [270, 350], [250, 90], [520, 100], [540, 260], [640, 360]]
        horde:
          - {monster: goblin, weight: 16}
          - {monster: goblin_runner, weight: 4}
          - {monster: orc}
  orc_fort:
    extends: lair
    components:
      Transform: {position: [1210, 600]}
      Lair:
        road: [[1190, 340], [1010, 370], [1030, 630], [760, 620], [740, 460], [640, 360]]
        horde:
          - {monster: goblin, weight: 12}
          - {monster: orc, weight: 3}
          - {monster: warlord, weight: 0.08}
  crypt:
    extends: lair
    components:
      Transform: {position: [1200, 130]}
      Lair:
        road: [[1080, 260], [980, 90], [780, 90], [930, 250], [760, 270], [640, 360]]
        horde: [{monster: skeleton, weight: 8}, {monster: wraith}]
  swamp:
    extends: lair
    components:
      Transform: {position: [80, 600]}
      Lair:
        rate: 14
        road: [[200, 460], [300, 630], [500, 630], [350, 470], [520, 450], [640, 360]]
        horde: [{monster: slime}, {monster: bat, weight: 2}]

  north_wood: {extends: grove, components: {Transform: {position: [660, 70]}}}
  south_wood: {extends: grove, components: {Transform: {position: [620, 650], angle: 170}}}
  west_wood: {extends: grove, components: {Transform: {position: [172, 200], angle: 100}}}
  east_wood: {extends: grove, components: {Transform: {position: [1108, 520], angle: 280}}}
