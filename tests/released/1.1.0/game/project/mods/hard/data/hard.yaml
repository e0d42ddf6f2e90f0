- {id: bomb, components: {Fuse: {}, Sprite: {path: bomb.png}}}
- patch: goblin
  components: {Health: {max: {$mul: 2}}}
  children: {dagger: {components: {Item: {wear: 4}}}}
  relations: {Guards: {shield: {radius: 2}}}
