"""The methods of a game that only say how things look. Overriding one changes no rule."""

DISPLAY_ONLY = frozenset(
    """
    additional_ending_after_text adjustable_train_label assignment_stack_group assignment_tokens
    available_programmed_actions bank_sort bankruptcy_button_text cannot_pay_interest_str capitalization_type_desc
    companies_sort company_card_only? company_colors company_header company_highlight company_revenue_str
    company_size_str company_status_str company_table_header company_view corp_loans_text corporation_info
    corporation_show_individual_reserved_shares? corporation_show_interest? corporation_show_loans?
    corporation_show_shares? corporation_size corporation_size_name corporation_view decorate_marker float_str
    form_button_text format_currency format_revenue_currency game_ending_description highlight_city_assignment?
    highlight_token? info_available_train info_on_trains info_train_name info_train_price inspect ipo_name
    ipo_reserved_name ipo_verb loan_chart loan_entity_name log_cost_discount log_optional_rules log_share_price
    map_legends market_par_bars minor_info movement_chart nav_bar_color on_train_header operation_round_name
    operation_round_short_name or_description_short other_bank_info par_price_str player_card_minors player_card_rows
    player_sort price_movement_chart private_description progress_information render_hex_reservation?
    render_revenue_history? revenue_str round_description round_phase_string route_distance_str second_icon
    separate_treasury? share_card_description share_flags show_company_owners? show_game_cert_limit? show_hidden_hand?
    show_ipo_rows? show_map_legend? show_map_legend_on_left? show_player_percent? show_priority_deal_player?
    show_progress_bar? show_value_of_companies? status_array status_str stock_round_name submit_revenue_str
    subsidy_name timeline token_note token_string train_help train_limit_header train_marker train_purchase_name
    trains_str unstarted_corporation_summary
    """.split()  # noqa: SIM905
)
_OF_STEPS_AND_ROUNDS = frozenset(
    {"description", "short_description", "pass_description", "help", "show_auto?", "show_in_history?", "scrap_info"}
)


def is_display(method: str) -> bool:
    """For a method of any class."""
    return method in DISPLAY_ONLY or method in _OF_STEPS_AND_ROUNDS or method.endswith("_text")
