{id: troll, components: {Health: {max: 100}}}
