schemas: types
data: [content, extra]
assets: art
mods: [mods/hard, mods/late]
