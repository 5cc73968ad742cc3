game: highcard
ante: 2
ace_is_low: true
