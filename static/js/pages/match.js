import { extras } from "../series/extras.js";
import { MatchCard } from "../series/match.js";

extras.MatchCard = MatchCard;
