{component: Fuse, fields: {ticks: {type: u16, default: 3}}}
