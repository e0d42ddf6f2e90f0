- id: sign
  components:
    $remove: [Lit]
    Sign:
      text: Gate #2
