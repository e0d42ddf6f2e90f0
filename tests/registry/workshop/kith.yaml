mods: [extra]
