"""The relation names that WN-LMF 1.4 allows. Any other is written as `other`, with its name in `dc:type`."""


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


_BOTH = _names("""
    agent also anto_converse anto_gradable anto_simple antonym augmentative diminutive domain_region
    domain_topic exemplifies feminine has_augmentative has_diminutive has_domain_region has_domain_topic
    has_feminine has_masculine has_young instrument is_exemplified_by location masculine other result
    similar young
""")
BETWEEN_SYNSETS = _BOTH | _names("""
    attribute be_in_state causes classified_by classifies co_agent_instrument co_agent_patient
    co_agent_result co_instrument_agent co_instrument_patient co_instrument_result co_patient_agent
    co_patient_instrument co_result_agent co_result_instrument co_role direction entails eq_synonym
    holo_location holo_member holo_part holo_portion holo_substance holonym hypernym hyponym in_manner
    instance_hypernym instance_hyponym involved involved_agent involved_direction involved_instrument
    involved_location involved_patient involved_result involved_source_direction
    involved_target_direction ir_synonym is_caused_by is_entailed_by is_subevent_of manner_of
    mero_location mero_member mero_part mero_portion mero_substance meronym patient restricted_by
    restricts role source_direction state_of subevent target_direction
""")
BETWEEN_SENSES = _BOTH | _names("""
    body_part by_means_of derivation destination event has_metaphor has_metonym material metaphor
    metonym participle pertainym property secondary_aspect_ip secondary_aspect_pi simple_aspect_ip
    simple_aspect_pi state undergoer uses vehicle
""")
