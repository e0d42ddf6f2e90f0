{patch: sign, components: {Sign: {size: 1}}}
