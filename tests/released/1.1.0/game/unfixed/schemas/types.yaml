{component: Speed, fields: {pace: {type: f32, formerly: rate}}}
