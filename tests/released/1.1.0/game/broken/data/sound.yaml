id: sound
