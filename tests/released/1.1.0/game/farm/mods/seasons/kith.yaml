name: The Four Seasons
needs: [../weather]
