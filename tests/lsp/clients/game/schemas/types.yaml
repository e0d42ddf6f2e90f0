- component: Health
  fields:
    max: {type: i32, doc: The most., formerly: [limit]}
    tint: color
