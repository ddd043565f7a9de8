fn choose(game) {
    UP
}
