# Names and docs that C, C++, JSON or HTML would take for something else.
- component: Words
  doc: "Ends a comment */ int broken; /* and starts one, ??/ ??= </script><img src=x> \\"
  fields:
    default: {type: i32, default: 1, doc: "a backslash at the end \\\nof a line, and a trigraph ??/\nthere too"}
    class: i32
    and: i32
    errno: i32
    "NULL": i32
    EOF: i32
    stdin: i32
    linux: i32
    PRId64: i32
    _Bool: i32
    __LINE__: i32
    uint32_t: u32
    kith_vec2: vec2
    mix-x: {type: i32, default: 2}
    mix.x: {type: i32, default: 3}
    mix_x: {type: i32, default: 4}
    größe: {type: i32, default: 5}
    café: i32
    体力: i32
    2nd: i32
    "+": i32
    'quote"back\': {type: string, default: "*/ \" ??/"}
    "what??!": i32
    Side: Side
    Words: i32
    constructor: {type: i32, doc: "turned \u202e around, \e[31m red"}
    __proto__: i32
    nothing: Nothing
    nothings: list<Nothing>

- struct: Nothing
- component: Hollow
  fields: {nothing: Nothing}
- component: FILE
  fields: {x: i32}
- component: time
  fields: {x: i32}
- component: Time
  fields: {x: i32}
- component: struct
  fields: {items: list<switch>}
- component: my-thing
  fields: {x: i32}
- component: my.thing
  fields: {x: i32}
- component: Side_player
  fields: {x: i32}
- component: Look_binding
  fields: {x: i32}
- component: kith_world
  fields: {x: i32}
- component: schema_bind
- component: "&amp;%~#"
  fields: {level: INT, choice: switch}
- enum: INT
  values: [MAX, MIN, a-b, a_b, "2", "no", é]
- variant: switch
  cases:
    case: {int: i32}
    which: {x: i32}
    "null": {}
    "*": {x: i32}
