"""What builds, trains, measures and teaches handlens. It is never run by the app, nor installed."""
