- component: Health
  fields:
    max: {type: i32, default: 10}
