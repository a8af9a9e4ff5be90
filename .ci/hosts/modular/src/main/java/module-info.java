module host {
    requires dev.tandem.providers;
    requires dev.tandem.repograph;
}
