# Laid out in as many ways as YAML allows, for random edits.
-
  id: a
  doc: |+
    keep

  components: !!map
    T: &t
      a: !!int 3
      l:
      - 1

      # mid
      -   2 # two
      x:
        - - 1
          - 2
        - - {a: 1}
        - ~
        - ? k
          : v
        - plain multi
          line
        - "quoted
           multi"
        - [a: 1, {b: 1}, c: 1, [ ], { }]
        - &un
          k: |
            text
          j: &e 1
        - !!str
    U:   # nothing
- {id: b, components: {T: {l: [ 1 , 2,
     3 # three
   , 4 ], s: 'x'}}}
- id: c
  components: {
    T: {a: 1},
    U: {a: 1,
        b: 2}
  }
