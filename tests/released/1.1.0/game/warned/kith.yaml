mods: [mods/a, mods/b]
