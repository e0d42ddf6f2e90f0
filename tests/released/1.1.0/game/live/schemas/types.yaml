[{component: Health, fields: {max: {type: i32, default: 10, min: 1}}}, {component: Angry}]
