"""What a column's title says about its content."""

import re
from typing import Literal

Role = Literal["person", "friend", "weight", "detail"]


def _any_word(words: str) -> re.Pattern[str]:
    """Matches whole words, or anywhere for scripts that have no spaces."""
    patterns = (rf"\b{word}\b" if word[0] < "\u3000" else word for word in words.split())
    return re.compile("|".join(patterns))


_WEIGHT = _any_word(r"weights? ties? strength value connected (is|are)\sfriends? ^friendship$ 权重")
_DETAIL = _any_word(
    r"timestamp time date since years? age type count total number\sof num how why comments? "
    r"remarks? notes? label gender sex class grade group rating score 时间 备注 性别 年龄 班级"
)
_FRIEND = _any_word(
    r"targets? to alters? receivers? recipients? dst dest destination friends? friendlist "
    r"nominations? nominees? choices? neighbou?rs? contacts? connections? follows following "
    r"followee followed knows buddy buddies freund(e|in)? amis amig[oa]s? amici ziel "
    r"друг друзья 好友 朋友 友達 友人 친구"
)
_ORIGIN = _any_word("source from ego sender src nominator follower respondent quelle")
_PERSON = _any_word(
    r"names? persons? people users? username userid ids? uid students? pupils? nodes? vertex "
    r"member "
    r"character actor author nom nombre nome naam имя 姓名 用户 名字 学生 名前 氏名 이름"
)
_ROLES: dict[re.Pattern[str], Role] = {
    _WEIGHT: "weight",
    _DETAIL: "detail",
    _FRIEND: "friend",
    _ORIGIN: "person",
    _PERSON: "person",
}
_QUESTION_ABOUT_FRIENDS = re.compile(r"^(who|which|list|name|select|choose)\b.*\b(friends?|with)\b")


def role(title: str) -> Role | None:
    words = _words(title)
    if _QUESTION_ABOUT_FRIENDS.search(words):
        return "friend"
    return next((role for pattern, role in _ROLES.items() if pattern.search(words)), None)


def names_people(title: str) -> bool:
    return role(title) in ("person", "friend")


def is_origin(title: str) -> bool:
    """Whether it can only mean the side that an entry starts from, as "source" does."""
    return bool(_ORIGIN.search(_words(title)))


def is_plural(title: str) -> bool:
    return bool(re.search(r"[a-z]s\b|list|following|freunde|друзья|好友|朋友", _words(title)))


def stem(title: str) -> str:
    """Without what numbers it: "Friend 1", "friend_2" and "Friend C" have one stem."""
    return re.sub(r" ?\d+| [a-z]$", "", _words(title))


def _words(title: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)", " ", title)
    return " ".join(re.findall(r"[^\W_]+", spaced.lower()))
