[{component: Sign, fields: {text: string, size: i32}}, {component: Lit}]
