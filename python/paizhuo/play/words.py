"""Everything that the screen says, in English and Chinese."""

import unicodedata

from paizhuo.online import Refusal

_TEXTS = {
    "doudizhu": ("Dou Dizhu", "斗地主"),
    "niuniu": ("Niu Niu", "牛牛"),
    "you": ("You", "你"),
    "bot": ("Bot {}", "机器人{}"),
    "table": ("Table {}", "桌号 {}"),
    "hand": ("Hand {}", "第 {} 局"),
    "light": ("Light shuffle", "不洗牌"),
    "wild": ("Wild", "癞子"),
    "let_off": ("Let off {}", "让 {} 张"),
    "multiplier": ("Multiplier ×{}", "倍数 ×{}"),
    "kitty": ("Kitty", "底牌"),
    "counter": ("Unseen", "记牌器"),
    "left": ("{} left", "剩{}张"),
    "holds": ("holds", "手牌"),
    "landlord": ("Landlord", "地主"),
    "farmer": ("Farmer", "农民"),
    "banker": ("Banker", "庄家"),
    "empty": ("(free seat)", "（空位）"),
    "ready": ("ready", "已准备"),
    "offline": ("offline", "离线"),
    "auto": ("auto-play", "托管"),
    "B": ("B", "小"),
    "R": ("R", "大"),
    "joker": ("★", "王"),
    "as": ("as", "当"),
    "pass": ("Pass", "不出"),
    "pass_bidding": ("Pass", "不叫"),
    "pass_rob": ("Pass", "不抢"),
    "pass_doubling": ("No double", "不加倍"),
    "call": ("Call", "叫地主"),
    "rob": ("Rob", "抢地主"),
    "double": ("Double", "加倍"),
    "redouble": ("Redouble", "再加倍"),
    "open": ("Open hand", "明牌"),
    "show": ("Show", "亮牌"),
    "bid": ("Bid {}", "{}分"),
    "bid_bank": ("Bid {}", "抢×{}"),
    "bet": ("Bet {}", "{}倍"),
    "niu": ("Niu {}", "牛{}"),
    "class_no_niu": ("No niu", "没牛"),
    "class_niuniu": ("Niu Niu", "牛牛"),
    "class_straight": ("Straight", "顺子牛"),
    "class_five_faces": ("Five faces", "五花牛"),
    "class_flush": ("Flush", "同花牛"),
    "class_full_house": ("Full house", "葫芦牛"),
    "class_bomb": ("Bomb", "炸弹牛"),
    "class_five_small": ("Five small", "五小牛"),
    "class_straight_flush": ("Str. flush", "同花顺"),
    "odds": ("Beats {:.0%} of hands", "对随机一手的胜率 {:.0%}"),
    "won_landlord": ("Landlord wins", "地主胜利"),
    "won_farmers": ("Farmers win", "农民胜利"),
    "spring": ("Spring", "春天"),
    "passed_out": ("All passed", "都不叫"),
    "hand_over": ("Hand over", "本局结束"),
    "standings": ("Scores", "总分"),
    "next": ("Enter deals the next hand", "按回车开始下一局"),
    "lead": ("Your lead: type your cards", "轮到你出牌：输入要出的牌"),
    "beat": ("Your turn: beat {}, or p to pass", "轮到你：压过 {}，或输入 p 不出"),
    "cannot_beat": ("Your turn: nothing beats {}. Enter passes", "轮到你：要不起 {}，按回车不出"),
    "choose": ("Your turn:", "轮到你："),
    "waiting": ("Waiting for the others", "等其他人"),
    "held_up": ("Too few players to deal", "人不够，暂时不能发牌"),
    "get_ready": ("Press Enter when you are ready", "按回车准备"),
    "wait_start": ("Waiting for the host to start", "等房主开始"),
    "you_start": ("/bot adds a bot, /start begins", "/bot 添加机器人，/start 开始"),
    "watching": ("You are watching. /sit takes a free seat", "观战中，输入 /sit 入座"),
    "on_auto": ("Auto-play is on. /auto switches it off", "托管中，输入 /auto 取消"),
    "connecting": ("Connecting…", "正在连接…"),
    "reconnecting": ("Connection lost. Reconnecting…", "连接断开，正在重连…"),
    "paused": ("The server has paused the table", "服务器暂停了牌局"),
    "hint": (
        "Hint {} of {}. Enter plays it, Tab shows the next",
        "提示 {}/{}：回车确定，Tab 换一个",
    ),
    "reading": (
        "Reading {} of {}. Enter plays it, Tab shows the next",
        "有多种打法 {}/{}：回车出牌，Tab 换一种",
    ),
    "keys": (
        "Tab hint · /help · F2 中文 · Ctrl+Q quit",
        "Tab 提示 · /help 帮助 · F2 English · Ctrl+Q 退出",
    ),
    "type_here": ("Type here", "在这里输入"),
    "chat_key": (" · /say chat", " · /say 聊天"),
    "help": (
        "Cards: 33344, 10 j q k a (or T, or 0). Jokers: b small, r big, rocket.\n"
        "p passes. Tab or h hints, Esc clears. Wild cards: 6667 as 7777.\n"
        "/scores /lang /quit. Live: /say TEXT /sit /stand /auto /bot /start",
        "出牌：33344、10 j q k a（10 也可写 T 或 0）、小王 b、大王 r、王炸。\n"
        "p 不出，Tab 或 h 提示，Esc 清空。癞子：6667 当 7777。/scores 总分\n"
        "联机：/say 聊天 /sit 入座 /stand 离座 /auto 托管 /bot 加机器人 /start 开始",
    ),
    "must_lead": ("You lead, so you cannot pass", "该你先出，不能不出"),
    "not_held": ("You do not hold {}", "你手里没有 {}"),
    "no_card": (
        "“{}” is not a card. /help shows how to type them",
        "“{}”不是牌，输入 /help 看写法",
    ),
    "no_cards": ("Type some cards, or Tab for a hint", "请输入要出的牌，或按 Tab 看提示"),
    "lone_one": ("Is 1 an ace or a ten? Type A or 10", "1 是 A 还是 10？请输入 A 或 10"),
    "no_joker": ("You do not hold that many jokers", "你手里的王不够"),
    "which_joker": ("Which joker? Type b for the small, r for the big", "哪个王？请输入小王或大王"),
    "not_a_play": ("{} is not a play", "{} 组不成牌型"),
    "no_beat": ("{} does not beat {}", "{} 压不过 {}"),
    "no_reading": ("{} cannot be played as {} now", "{} 现在不能当 {} 出"),
    "no_choice": ("That is not one of the choices", "没有这个选项"),
    "no_command": ("There is no such command. /help lists them", "没有这个命令，输入 /help 查看"),
    "not_sent": ("Not connected. Try again shortly", "未连接，请稍后再试"),
    "chat_length": ("/say takes 1 to 200 characters", "/say 后面写 1 到 200 个字"),
    "unreachable": ("No connection: {}", "连不上服务器：{}"),
    "error_needs_link": ("That is for a live table", "联机时才能用"),
    "error_not_your_turn": ("It is not your turn", "还没轮到你"),
    "error_stale_turn": ("That turn is over", "这一轮已经过了"),
    "error_illegal_move": ("That move is not allowed now", "现在不能这样出"),
    "error_removed": ("You were removed from this table", "你已被移出这张牌桌"),
    "error_banned": ("You are banned from this server", "你已被这个服务器封禁"),
    "error_unauthorized": ("The server no longer knows this player", "服务器上已没有这个玩家"),
    "error_not_found": ("No such table, or it has closed", "牌桌不存在或已关闭"),
    "error_table_locked": ("The table is locked", "牌桌已上锁"),
    "error_table_full": ("The table is full", "牌桌已满"),
    "error_wrong_password": (
        "The table needs its newest invite link, or the right --password",
        "需要最新的邀请链接，或用 --password 给出正确的密码",
    ),
    "error_invite_needed": (
        "This server is by invitation, and this link lets nobody in",
        "这个服务器需要邀请，而这个链接无效",
    ),
    "error_not_host": ("Only the host may do that", "只有房主可以这样做"),
    "error_not_seated": ("You have no seat", "你还没有入座"),
    "error_not_ready": ("Not everyone is ready", "还有人没准备"),
    "error_too_few_players": ("Too few players", "人数不够"),
    "error_in_hand": ("Not during a match", "牌局进行中，不能这样做"),
    "error_rate_limited": ("Too fast. Try again shortly", "太快了，请稍后再试"),
    "error_unavailable": ("The server cannot do that just now", "服务器暂时不可用"),
}


def plain(text: str) -> str:
    """Someone else's text, without what could steer a terminal or turn a line around."""
    return "".join(
        " " if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") else letter
        for letter in text
        if unicodedata.category(letter) != "Cf" or letter in "\u200c\u200d"
    )


class Words:
    def __init__(self, chinese: bool) -> None:
        self.chinese = chinese

    def __call__(self, key: str, *values: object) -> str:
        return _TEXTS[key][self.chinese].format(*values)

    def ranks(self, ranks: str) -> str:
        """Ranks as they are read and typed, with spaces where they would run together."""
        names = {"T": "10"} | ({"B": "小王", "R": "大王"} if self.chinese else {})
        gap = " " if names.keys() & ranks else ""
        return gap.join(names.get(rank, rank) for rank in ranks)

    def refusal(self, refusal: Refusal) -> str:
        key = f"error_{refusal.code}"
        return self(key) if key in _TEXTS else plain(refusal.message)

    def move(self, move: str, game: str, phase: str, robbing: bool = False) -> str:
        """The name of any move but a play."""
        word, _, amount = move.partition(" ")
        if word == "pass" and phase in ("bidding", "doubling"):
            word = "pass_rob" if robbing or game == "niuniu" else f"pass_{phase}"
        return self("bid_bank" if (word, game) == ("bid", "niuniu") else word, amount)

    def niu(self, name: str) -> str:
        if not name[-1].isdigit():
            return self(f"class_{name}")
        return self("niu", "一二三四五六七八九"[int(name[-1]) - 1] if self.chinese else name[-1])
