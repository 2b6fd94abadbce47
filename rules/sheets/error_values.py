"""Knows the texts that a spreadsheet shows, in any of its languages, where a formula fails."""

import re

# Each language's words for #NULL!, #VALUE!, #REF!, #NAME?, #NUM!, #SPILL! and #CALC!. A list,
# because a card may well say "#WIN!".
_WORDS = """
NULL VALUE REF NAME NUM SPILL CALC ERROR FIELD BLOCKED CONNECT BUSY UNKNOWN PYTHON EXTERNAL
WERT BEZUG ZAHL ÜBERLAUF KALK FEHLER
NUL VALEUR NOM NOMBRE EPARS PROPAGATION ERREUR
NULO VALOR DESBORDAMIENTO NOME NÚM DESPEJAR TRANSPOSIÇÃO ERRO
NULLO VALORE RIF ESPANSIONE ERRORE
LEEG WAARDE VERW NAAM GETAL OVERLOOP FOUT
SKÄRNING VÄRDEFEL REFERENS NAMN OGILTIGT VÆRDI REFERENCE NAVN OVERLØB VERDI OVERFLYT
TYHJÄ ARVO VIITTAUS NIMI LUKU
ZERO ARG ADR NAZWA LICZBA ROZLANIE
HODNOTA ODKAZ NÁZEV ČÍSLO NÁZOV NEPLATNÝ PŘESAH
NULLA ÉRTÉK HIV NÉV SZÁM
BOŞ DEĞER BAŞV AD SAYI TAŞMA
VALOARE NUME VREDN SKLIC IME ŠTEV NIČ VRIJEDNOST NAZIV BROJ NULA
ПУСТО ЗНАЧ ССЫЛКА ИМЯ ЧИСЛО ПЕРЕНОС ВЫЧИСЛ ОШИБКА ЗНАЧЕННЯ ПОСИЛАННЯ
ΚΕΝΟ ΤΙΜΗ ΑΝΑΦ ΟΝΟΜΑ ΑΡΙΘ
值 値 名称 名稱 数字 引用 溢出 スピル 값 이름 참조 분산
"""
# Those of #N/A, which has no closing mark.
_MISSING = """
N/A NV N/D N/B N/V N.D. SAKNAS I/T PUUTTUU! NENÍ_K_DISPOZICI NEDOSTUPNÝ HIÁNYZIK YOK Н/Д Δ/Υ
GETTING_DATA
"""
_ERROR = re.compile(
    rf"#[¡¿]?(?:{'|'.join(_WORDS.split())})[!?]"
    rf"|#(?:{'|'.join(map(re.escape, _MISSING.split()))})"
    # Division by zero.
    r"|#¡?[^\W\d]{2,12}\.?/0!|#(?:DĚLENÍ_NULOU|DELENIENULOU|ZÉRÓOSZTÓ)!"
    # LibreOffice's numbered errors.
    r"|(?:Err|Error|Errore|Erro|Fehler|Fout|Fel|Fejl|Feil|Virhe|Błąd|Chyba|Hiba|Hata|Ошибка"
    r"|エラー|错误|錯誤)\s?[:：]\s?5\d\d"
)


def is_error(text: str) -> bool:
    return _ERROR.fullmatch(text) is not None
