package com.kob.botrunningsystem.utils;

/** Some bots from the KOB course implement this, under this name. */
public interface BotInterface {
    Integer nextMove(String input);
}
