import { extras } from "../series/extras.js";
import { Follower } from "../series/follow.js";

extras.Follower = Follower;
