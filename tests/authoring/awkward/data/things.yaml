- id: coin
  components: {Item: }

- id: base
  abstract: true
  components:
    Health: {max: 20}

- id: chest
  extends: base
  components:
    Health: {max: {$mul: 2}}
    Numbers: {flag: yes, huge: 18446744073709551615, tiny: -8, wide: 0.1, half: -16, text: 1.10,
              byte: 0xff, low: -9007199254740993, word: 1_000, whole: 1e3, count: 32}
    Look: {tint: "#f80", at: [1, 2], size: {y: 3}, side: monster, aim: lid, extra: {k: [1, two]}}
    Sprite: {image: chest.png}
    Flat: {at: [3, 4]}
    Bag:
      drops: [{item: coin, chance: 0.25}]
      names: {$add: [oak, iron]}
      grid: [[1, 2], [3]]
      resist: {fire: 0.5, ice: 2}
      route: [[5, 6]]
      use: {All: {of: [Stun, {Heal: {amount: 7}}]}}
      best: {zone: {size: 9, within: [{last: 1}]}, last: 2}
  children:
    lid: {components: {Health: {max: 3}}}
  relations:
    Guards: {lid: {radius: 2}}

- id: twin
  extends: base
  components:
    Numbers: {huge: 18446744073709551614}

- id: <img&src=x>
  doc: </script><script>document.title = "broken"</script><!-- <b>bold</b>
  extends: base
  components:
    Health: {max: 100}
    Numbers: {text: "</script><img src=x>", huge: 9}
    Words: {mix-x: 20, __proto__: 1}
    Hollow:
    "&amp;%~#": {level: 2, choice: {"*": {x: 1}}}

- id: __proto__
  components:
    "&amp;%~#": {level: no}
