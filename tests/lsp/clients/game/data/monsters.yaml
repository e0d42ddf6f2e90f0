- id: monster
  components: {Health: {max: 20, tint: "#f00"}}
